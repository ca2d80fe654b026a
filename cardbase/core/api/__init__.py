"""What all API views share. Commands load `answers`, so neither it nor this file imports DRF."""

"""What all API views share. Commands load `messages`, so this file must not import DRF."""

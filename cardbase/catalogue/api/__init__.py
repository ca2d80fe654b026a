"""The JSON API. Commands load `messages`, so this file must not import Django REST framework."""

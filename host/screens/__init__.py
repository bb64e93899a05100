"""The screens, which show the conductor's messages and post what people type or tap."""

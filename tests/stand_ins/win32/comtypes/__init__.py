class COMError(Exception):
    """A failed call, as (HRESULT, text, details)."""

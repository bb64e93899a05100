"""comtypes puts a module here for each type library, when it first makes one of its objects."""

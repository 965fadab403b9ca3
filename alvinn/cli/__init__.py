"""The commands, one thin module each. Heavy imports wait inside the functions that need them."""

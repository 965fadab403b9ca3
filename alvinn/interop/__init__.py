"""Other people's worlds: CarRacing, Donkeycar and ONNX."""

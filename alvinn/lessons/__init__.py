"""The lecture's scenes as state and steps, with no pygame and no threads. ui/lecture draws them."""

"""The students' exercise: the starter, its checker and diagnoses, the handout, and marking."""

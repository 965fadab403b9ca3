"""One function for each command. `import alvinn` offers them, and the commands call them."""

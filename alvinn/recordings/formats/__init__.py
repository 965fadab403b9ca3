"""A reader for each layout. Each gives a `Log`, and looks at no pictures that it need not."""

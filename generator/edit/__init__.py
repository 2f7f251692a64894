"""Change a user's source files: `new`, `add`, `roll`, `import` and `schema`."""

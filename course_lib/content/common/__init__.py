"""The cases, mistakes and drawing code that several lessons share."""

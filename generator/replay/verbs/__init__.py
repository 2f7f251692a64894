"""What each verb does. Importing a module registers its verbs."""

from generator.replay.verbs import awards, body, growth, settings, things, turnings, work  # noqa: F401

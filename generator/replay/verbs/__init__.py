"""What each verb does. Importing a module registers its verbs."""

from generator.replay.verbs import awards, body, growth, lives, settings, things, weeks

__all__ = ["awards", "body", "growth", "lives", "settings", "things", "weeks"]

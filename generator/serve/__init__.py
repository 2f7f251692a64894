"""The preview and the desk: the two things that Tripsheet serves, on loopback alone."""

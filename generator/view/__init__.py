"""A chronicle as pages show it. The players' view is made from their chronicle, which holds no secret."""

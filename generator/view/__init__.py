"""What one audience may see. The players' view holds no secret, so nothing made from it can leak one."""

"""The kernel that defines Ratuki. It plays one game at a time, under any rules."""

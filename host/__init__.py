"""An offline voice host for the two party games called Kipling."""

"""DMs: signing in, their passwords, the host's invitations, and sharing a campaign."""

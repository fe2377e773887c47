"""Carries out what people have asked for later: notifications, the ends of mutes, and digests."""

"""These modules measure frame times while an autopilot plays."""

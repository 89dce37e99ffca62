"""The referee of an Ayafuda match, with the commands, events and views that its seats use."""

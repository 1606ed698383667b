"""`cardslap-sim ui`: the product as a page. Like the commands, it calls the public API and nothing under it."""

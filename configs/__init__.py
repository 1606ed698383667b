"""The shipped examples and studies, which `cardslap-sim init` copies."""

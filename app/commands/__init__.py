"""The commands of `cardslap-sim`. Each imports its heavy libraries only when it is called."""

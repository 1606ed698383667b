"""cardslap-sim"""

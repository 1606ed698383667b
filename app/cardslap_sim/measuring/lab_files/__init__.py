"""Files of reaction times, as people and lab tools save them."""

"""What passes between the judge and a worker: typed messages, and the values that they may carry."""

# Each team has half of the cluster, and may borrow the other half while it is idle.
version: 1
masters: 100%
queues:
  adhoc: 50%
  etl: 50%
properties:
  # A borrower gets 2 s to give room back, instead of 15.
  yarn.resourcemanager.monitor.capacity.preemption.max_wait_before_kill: 2000

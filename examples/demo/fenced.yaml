# The same halves, with no borrowing.
version: 1
masters: 100%
queues:
  adhoc: { capacity: 50%, max: 50% }
  etl: { capacity: 50%, max: 50% }

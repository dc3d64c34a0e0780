packages:
  - apps/*
  - packages/*

verifyDepsBeforeRun: install

ignoredBuiltDependencies:
  - esbuild
  - lmdb
  - msgpackr-extract

packages:
  - apps/*
  - packages/*

verifyDepsBeforeRun: install

ignoredBuiltDependencies:
  - esbuild

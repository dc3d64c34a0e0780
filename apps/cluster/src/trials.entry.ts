// What the executors of `heddle simulate tune` and `size` load.
export { runTrial } from "@heddle/mock-scheduler/internal";

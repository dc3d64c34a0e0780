/** For executors that have a Heddle of their own, where the driver's paths may mean nothing. */
export const services = {
  datasets: () => import("@heddle/datasets/internal/service"),
  groups: () => import("@heddle/group-ops/internal/service"),
};

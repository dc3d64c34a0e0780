// What a worker runs in an executor's container.
import { runExecutor } from "@heddle/runtime";

await runExecutor({
  supervised: true,
  services: {
    datasets: () => import("@heddle/datasets/internal/service"),
    groups: () => import("@heddle/group-ops/internal/service"),
  },
});

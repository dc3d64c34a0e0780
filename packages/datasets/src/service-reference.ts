import type { ServiceReference } from "@heddle/runtime";
import type { DatasetService } from "./executor/service.js";

export const SERVICE: ServiceReference<DatasetService> = {
  name: "datasets",
  url: new URL("./datasets-service.entry.js", import.meta.url),
};

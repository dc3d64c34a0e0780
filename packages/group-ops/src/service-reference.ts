import type { ServiceReference } from "@heddle/runtime";
import type { GroupService } from "./service.js";

export const SERVICE: ServiceReference<GroupService> = {
  name: "groups",
  url: new URL("./groups-service.entry.js", import.meta.url),
};

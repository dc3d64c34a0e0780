import { App } from "./frame/app.js";
import { followLink } from "./manager/session.js";
import { mount } from "./parts/mount.js";

addEventListener("hashchange", followLink);
await followLink();
mount(<App />);

// The page of one `heddle run`: live with --ui, and from the JSON that it holds with --report.
import { mount } from "../parts/mount.js";
import { RunPage } from "./run.js";
import { follow, showSaved } from "./source.js";

const saved = document.getElementById("run")?.textContent;
if (saved) showSaved(JSON.parse(saved));
else void follow();
mount(<RunPage />);

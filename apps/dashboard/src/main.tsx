import "@mantine/core/styles.css";
import "./page.css";
import { MantineProvider } from "@mantine/core";
import { createRoot } from "react-dom/client";
import { App } from "./frame/app.js";
import { followLink } from "./manager/session.js";

addEventListener("hashchange", followLink);
await followLink();

// Mantine would write these into style elements, which the content security policy forbids. Its stylesheet has them.
const fromStylesheet = { withCssVariables: false, withGlobalClasses: false };

createRoot(document.getElementById("page") as HTMLElement).render(
  <MantineProvider defaultColorScheme="auto" {...fromStylesheet}>
    <App />
  </MantineProvider>,
);

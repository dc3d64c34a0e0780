import "@mantine/core/styles.css";
import "../page.css";
import { MantineProvider } from "@mantine/core";
import type { ReactNode } from "react";
import { createRoot } from "react-dom/client";

// Mantine would write these into style elements, which the content security policy forbids. Its stylesheet has them.
const fromStylesheet = { withCssVariables: false, withGlobalClasses: false };

export function mount(page: ReactNode): void {
  createRoot(document.getElementById("page") as HTMLElement).render(
    <MantineProvider defaultColorScheme="auto" {...fromStylesheet}>
      {page}
    </MantineProvider>,
  );
}

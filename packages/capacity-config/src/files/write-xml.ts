import { markup, quote } from "@heddle/base";
import { CapacityConfigError } from "../diagnostics/error.js";

import { PREFIX, type Property } from "../property.js";

export function escapeText(text: string): string {
  if (/[^\t\n\r -\uD7FF\uE000-\uFFFD\u{10000}-\u{10FFFF}]/u.test(text)) {
    throw new CapacityConfigError(
      "UNWRITABLE_TEXT",
      `${quote(text)} holds a character that XML cannot carry. Remove it.`,
    );
  }
  return markup(text);
}

const element = ({ name, value, final }: Property): string[] => [
  "  <property>",
  `    <name>${escapeText(name)}</name>`,
  `    <value>${escapeText(value)}</value>`,
  ...(final ? ["    <final>true</final>"] : []),
  "  </property>",
];

export function writeXml(properties: readonly Property[]): string {
  const site = properties.filter(({ name }) => !name.startsWith(PREFIX));
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    "<configuration>",
    ...properties.filter(({ name }) => name.startsWith(PREFIX)).flatMap(element),
    ...(site.length > 0 ? ["", "  <!-- Heddle reads these here. For Hadoop, copy them to yarn-site.xml. -->"] : []),
    ...site.flatMap(element),
    "</configuration>",
    "",
  ].join("\n");
}

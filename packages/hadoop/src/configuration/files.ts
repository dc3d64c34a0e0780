// These need libraries, and so are apart from the rules for properties.
export { Disk } from "./disk.js";
export { readXml, type XmlLayout } from "./xml.js";

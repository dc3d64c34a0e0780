/** YARN's rule for a node label. */
export const isLabel = (text: string): boolean => /^[a-z\d][\w-]{0,254}$/i.test(text);

/** East Asian keyboards type digits and signs at full width. Normalising all of a text would also make 10² into 102. */
export const narrowed = (text: string): string => text.replace(/[\uff01-\uff5e]+/g, (run) => run.normalize("NFKC"));

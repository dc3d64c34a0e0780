/** YARN has its page there, and its clients look for it. */
export const PAGE_PATH = "/cluster";
/** The routes that only the page uses. */
export const OWN_ROUTES = "/api/v1/dashboard";
export const FEED_PATH = `${OWN_ROUTES}/feed`;

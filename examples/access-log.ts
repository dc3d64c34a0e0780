// Totals by route, from lines in the format of nginx and Apache:
// 10.0.0.7 - - [01/May/2024:09:15:02 +0000] "GET /orders/42?full=1 HTTP/1.1" 200 512 "-" "curl/8.5.0"

export interface Totals {
  readonly requests: number;
  readonly errors: number;
  readonly bytes: number;
}

const REQUEST = /"(\w+ [^ ?"]+)[^"]*" (\d{3}) (\d*)/;

export const add = (a: Totals, b: Totals): Totals => ({
  requests: a.requests + b.requests,
  errors: a.errors + b.errors,
  bytes: a.bytes + b.bytes,
});

export function parse(line: string): [route: string, totals: Totals] {
  const [, request = "(unreadable)", status = 0, bytes = 0] = REQUEST.exec(line) ?? [];
  const route = request.replace(/\/\d+\b/g, "/:id");
  return [route, { requests: 1, errors: Number(status) >= 500 ? 1 : 0, bytes: Number(bytes) }];
}

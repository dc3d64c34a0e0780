import { formatDuration, parseDuration } from "@heddle/base";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { formatTime, parseTime } from "../dist/cli/reservation/time.js";

const timeZone = "America/New_York";
const read = (text: string, now: string) => formatTime(parseTime(text, { now: Date.parse(now), timeZone }), timeZone);
const FRIDAY = "2027-01-15T10:00-05:00";
const BEFORE_SPRING = "2027-03-13T22:00-05:00";
const BEFORE_AUTUMN = "2027-11-06T22:00-04:00";

describe("times", () => {
  test.each([
    ["now", "01-15 10:00"],
    ["06:00", "01-16 06:00"],
    ["10:00", "01-16 10:00"],
    ["6pm", "01-15 18:00"],
    [" At 6:30 P.M. ", "01-15 18:30"],
    ["12am", "01-16 00:00"],
    ["noon", "01-15 12:00"],
    ["today midnight", "01-16 00:00"],
    ["today 06:00", "01-15 06:00"],
    ["tomorrow at 6 pm", "01-16 18:00"],
    ["Mon 9am", "01-18 09:00"],
    ["friday 9am", "01-22 09:00"],
    ["+2h", "01-15 12:00"],
    ["in 1 hour 30 min", "01-15 11:30"],
    ["2027-02-01T06:00", "02-01 06:00"],
    ["2027-02-01 6pm", "02-01 18:00"],
    ["2027-02-01T06:00:00.000Z", "02-01 01:00"],
    ["2027-02-01T06:00+0530", "01-31 19:30"],
    ["16:00 UTC", "01-15 11:00"],
    ["1800025200000", "01-15 10:00"],
  ])("%s", (text, expected) => {
    expect(read(text, FRIDAY)).toBe(`2027-${expected}:00-05:00`);
  });

  test.each([
    ...["", "6", "2h", "13pm", "25:00", "06:60", "tomorrow", "someday 6pm", "2027-02-01", "01/02/2027 06:00"],
    ...["2027-02-30T06:00", "06:00 EST", "06:00+99:00"],
  ])("%j is refused", (text) => {
    expect(() => read(text, FRIDAY)).toThrow(expect.objectContaining({ code: "INVALID_TIME" }));
  });

  test("a time of day follows the clock across a change, and a duration does not", () => {
    expect(read("06:00", BEFORE_SPRING)).toBe("2027-03-14 06:00:00-04:00");
    expect(read("+8h", BEFORE_SPRING)).toBe("2027-03-14 07:00:00-04:00");
    expect(read("tomorrow 06:00", BEFORE_AUTUMN)).toBe("2027-11-07 06:00:00-05:00");
    expect(read("+8h", BEFORE_AUTUMN)).toBe("2027-11-07 05:00:00-05:00");
  });

  test("a time that the clocks skip or repeat is refused, with what to write", () => {
    expect(() => read("02:30", BEFORE_SPRING)).toThrow(
      /does not exist in America\/New_York.*2027-03-14T01:30:00-05:00 or 2027-03-14T03:30:00-04:00/,
    );
    expect(() => read("01:30", BEFORE_AUTUMN)).toThrow(
      /happens twice.*2027-11-07T01:30:00-04:00 or 2027-11-07T01:30:00-05:00/,
    );
  });

  test("such a time is no obstacle once it has passed", () => {
    expect(read("02:30", "2027-03-14T09:00-04:00")).toBe("2027-03-15 02:30:00-04:00");
    expect(read("01:30", "2027-11-07T01:45-04:00")).toBe("2027-11-07 01:30:00-05:00");
  });

  test("a deadline's time of day follows its arrival", () => {
    const context = { now: Date.parse(FRIDAY), after: Date.parse("2027-01-20T22:00Z"), timeZone: "UTC" };
    expect(parseTime("06:00", context)).toBe(Date.parse("2027-01-21T06:00Z"));
  });

  test("what is written is read back, in any zone", () => {
    const zones = fc.constantFrom(timeZone, "Australia/Lord_Howe", "Asia/Kathmandu", "UTC", "-03:30");
    const property = fc.property(fc.integer({ min: 1e12, max: 3e12 }), zones, (time, zone) => {
      expect(parseTime(formatTime(time, zone), { now: 0 })).toBe(time);
    });
    fc.assert(property, { seed: 5 });
  });
});

describe("durations", () => {
  test.each([
    ["90s", 90_000],
    ["1h30m", 5_400_000],
    ["1.5 Hours", 5_400_000],
    ["PT1H30M", 5_400_000],
    ["P1D", 86_400_000],
    ["250ms", 250],
  ])("%s", (text, expected) => {
    expect(parseDuration(text)).toBe(expected);
  });

  test.each(["", "20", "1h30", "1:30", "-5m", "0s", "30m1h", "1,5h", "P1M", "2 months", "99999d"])(
    "%j is refused",
    (text) => {
      expect(() => parseDuration(text)).toThrow(expect.objectContaining({ code: "INVALID_DURATION" }));
    },
  );

  test("what is written is read back", () => {
    const property = fc.property(fc.integer({ min: 1, max: 1e11 }), (ms) => parseDuration(formatDuration(ms)) === ms);
    fc.assert(property, { seed: 5 });
  });
});

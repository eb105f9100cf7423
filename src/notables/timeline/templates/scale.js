// Time is a number of years. 1 BC is 0, so that AD 1 follows it, and every month has room for 31 days.
const MONTHS = ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"];
const DAYS_IN_MONTH = [31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31];
const DAY = 1 / (12 * 31);
const ROUND_YEARS = Array.from({ length: 11 }, (_, power) => [1, 2, 5].map((digit) => digit * 10 ** power)).flat();
const STEPS = [DAY, 1 / 48, 1 / 12, 1 / 4, 1 / 2, ...ROUND_YEARS];

function timeOf([year, month, day]) {
  return year + (year < 0) + ((month ?? 1) - 1) / 12 + ((day ?? 1) - 1) * DAY;
}

function yearName(year) {
  const size = Math.abs(year);
  const digits = size >= 1e6 ? `${size / 1e6} million` : size >= 1e4 ? size.toLocaleString("en") : `${size}`;
  return year < 0 ? `${digits} BC` : size < 100 ? `AD ${digits}` : digits;
}

// Maps times to places on the axis. It is even, unless half of the events would crowd into a tenth of it, as they do
// beside prehistory. Then it is even around that crowd, and logarithmic further away.
function makeScale(times) {
  const sorted = times.toSorted((a, b) => a - b);
  const half = Math.floor(sorted.length / 2);
  const stretches = sorted.slice(half).map((end, at) => ({ size: end - sorted[at], middle: (end + sorted[at]) / 2 }));
  const { size, middle } = stretches.reduce((least, other) => (other.size < least.size ? other : least));
  const uneven = sorted.length > 3 && sorted.at(-1) - sorted[0] > 10 * size;
  if (!uneven) return { uneven, place: (time) => time, time: (place) => place };
  const unit = Math.max(size / 3, DAY);
  return { uneven, place: (time) => Math.asinh((time - middle) / unit), time: (place) => middle + unit * Math.sinh(place) };
}

// The first round date after a time, as [year, month, day].
function nextRound(time, step) {
  if (step >= 1) {
    const year = Math.floor(time + 1e-9) - (time < 1);
    return [(Math.floor(year / step) + 1) * step || 1];
  }
  const days = Math.ceil(((Math.floor(time / step + 0.2 * (step < 1 / 12) + 1e-6) + 1) * step) / DAY - 1e-6);
  const year = Math.floor(days / 372);
  const month = Math.floor((days - year * 372) / 31);
  return [year - (year < 1), month + 1, days - year * 372 - month * 31 + 1];
}

function dateName([year, month, day]) {
  return [day, MONTHS[month - 1], yearName(year)].filter(Boolean).join(" ");
}

// Round dates across `width` pixels, at least `gap` apart. `x` gives the pixel of a time, and `timeAt` the reverse.
// An even stretch has one step throughout. On an uneven one, each tick is the roundest date that is near enough.
function* ticks(width, gap, x, timeAt) {
  const sizes = [0, width / 2, width - gap].map((pixel) => timeAt(pixel + gap) - timeAt(pixel));
  const evenStep = Math.max(...sizes) < 2 * Math.min(...sizes) && STEPS.find((step) => step >= Math.max(...sizes));
  for (let pixel = gap / 3; pixel < width; ) {
    const next = (step) => nextRound(timeAt(pixel), step);
    const step = evenStep || (STEPS.findLast((size) => x(timeOf(next(size))) < pixel + gap) ?? DAY);
    const [year, month, day] = next(step);
    const at = x(timeOf([year, month, day]));
    const exists = !(day > DAYS_IN_MONTH[month - 1]);
    if (exists && at < width - gap / 3) yield { at, label: dateName([year, month, step < 1 / 12 && day]) };
    pixel = Math.max(pixel, at) + (evenStep ? gap / 2 : gap);
  }
}

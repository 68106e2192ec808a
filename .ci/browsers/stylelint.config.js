// The first plugin checks against MDN's data, and the second against that of caniuse.com. Each
// finds features that the other misses.
export default {
  plugins: ["stylelint-browser-compat", "stylelint-no-unsupported-browser-features"],
  rules: {
    "plugin/browser-compat": [true, { allow: { partialImplementation: true } }],
    // This one mistakes `minmax` for `max`, so those functions are left to the other.
    "plugin/no-unsupported-browser-features": [true, { ignorePartialSupport: true, ignore: ["css-math-functions"] }],
    "property-disallowed-list": ["/^mask/"], // both accept these, which need a prefix until 120
  },
};

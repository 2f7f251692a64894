// The types of the globals that the scripts in vendor/ define.
declare const preact: typeof import("preact");
declare const preactHooks: typeof import("preact/hooks");
declare const htm: typeof import("htm").default;
declare const MiniSearch: any;
// Each page's title, address, kind, text, secret text, whether it is hidden, aliases, tags and folder.
declare const tripsheetPages: [string, string, string, string, string, unknown, string[]?, string?, string?][];

// What `import "heddle"` gives.
export * from "@heddle/datasets";

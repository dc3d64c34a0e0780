// What `import "heddle"` gives.
export * from "@heddle/datasets";
export * from "@heddle/group-ops";

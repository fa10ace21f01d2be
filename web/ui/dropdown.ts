// A file of its own, so that it is a chunk of its own: it is a tenth of the page's code.
export { DropdownMenu } from "radix-ui";

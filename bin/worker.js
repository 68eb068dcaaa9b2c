// The process that runs scenes for the command. It is no use by itself.
require("./launch.js").load("worker").start();

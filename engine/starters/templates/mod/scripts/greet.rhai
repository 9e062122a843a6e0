fn greet() {
    log(options.greeting);
}

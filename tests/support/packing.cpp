#include "support/packing.h"

#include <QProcess>
#include <QRandomGenerator>

namespace riffle::test {

namespace {

QByteArray packedByPython(const QString &statements, const Files &files)
{
    QStringList command{"/usr/bin/python3", "-c",
                        "import io, sys, tarfile, zipfile\n"
                        "out = io.BytesIO()\n"
                        "files = [(name, sys.stdin.buffer.read(int(size)))\n"
                        "         for name, size in zip(sys.argv[1::2], sys.argv[2::2])]\n"
                            + statements + "sys.stdout.buffer.write(out.getvalue())"};
    QByteArray contents;
    for (const auto &[name, content] : files) {
        command << name << QString::number(content.size());
        contents += content;
    }
    return outputOf(command, contents);
}

} // namespace

QByteArray outputOf(const QStringList &command, const QByteArray &input, const QString &folder)
{
    QProcess process;
    process.setWorkingDirectory(folder);
    process.start(command.front(), command.mid(1));
    process.write(input);
    process.closeWriteChannel();
    if (!process.waitForFinished(-1) || process.exitCode() != 0)
        qFatal("%s failed: %s", qPrintable(command.front()),
               process.readAllStandardError().constData());
    return process.readAllStandardOutput();
}

QByteArray gzipped(const QByteArray &content)
{
    return outputOf({"gzip", "-1"}, content);
}

QByteArray zipped(const Files &files, const QString &method)
{
    return packedByPython("with zipfile.ZipFile(out, 'w', zipfile.ZIP_" + method
                              + ") as archive:\n"
                                "    for name, data in files: archive.writestr(name, data)\n",
                          files);
}

QByteArray tarred(const Files &files)
{
    return packedByPython("with tarfile.open(fileobj=out, mode='w') as archive:\n"
                          "    for name, data in files:\n"
                          "        info = tarfile.TarInfo(name)\n"
                          "        info.size = len(data)\n"
                          "        archive.addfile(info, io.BytesIO(data))\n",
                          files);
}

QByteArray numberLines(qsizetype size)
{
    QRandomGenerator random(1);
    QByteArray lines;
    for (int row = 0; lines.size() < size; ++row)
        lines += QByteArray::number(row) + ',' + QByteArray::number(random.bounded(1000)) + '\n';
    return lines;
}

} // namespace riffle::test
